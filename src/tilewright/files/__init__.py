"""Reading and writing files safely, and where they live."""
