"""Worker processes that answer the stage, and the routes that lead to them."""
