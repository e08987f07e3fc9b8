"""GCG, the usual file format for game records: parsing it and writing it."""
