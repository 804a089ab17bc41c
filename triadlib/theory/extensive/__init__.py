"""Games in extensive form: information sets, behaviour strategies, subgames and beliefs."""
