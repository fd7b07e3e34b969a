"""How text becomes what is indexed and sought. Nothing here knows of events or of the index."""
