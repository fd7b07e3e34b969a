"""The languages of the public pages: which one a visitor gets, and the catalogues that hold their words."""
