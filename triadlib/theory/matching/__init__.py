"""Two-sided matching: deferred acceptance, and what makes a matching stable."""
