"""From a solution to marks and read-outs. Nothing here knows a drawing library."""
