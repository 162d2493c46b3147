"""Rules of thumb that a person can learn: functions of a seat's view, standard library only."""
