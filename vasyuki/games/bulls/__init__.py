"""Bulls and cows: the rules of four variants, and one solver for them all."""
