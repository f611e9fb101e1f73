"""A real NAO, through its maker's `qi` package. Only `naoqi` imports that, when it connects."""
