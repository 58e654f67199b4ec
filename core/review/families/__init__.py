"""Everyone with a like surname, and the decisions that sort out who is who among them."""
