"""A campaign's cast, chronicle, history and map of ties."""
