"""Makes a `Record` of the text cells of a `Row`."""
