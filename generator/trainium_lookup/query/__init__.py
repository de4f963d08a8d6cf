"""Questions put to the catalog: the stack, a verdict, the gate, a log's cause."""
