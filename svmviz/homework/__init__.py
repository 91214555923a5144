"""A deck's variants for a course's own system: Moodle, Canvas or paper."""
