"""These screens give the coach's advice on a hand that is played elsewhere."""
