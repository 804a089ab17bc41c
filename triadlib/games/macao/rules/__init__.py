"""The rules of Shadows of Macao, as functions of a plain `Position`."""
