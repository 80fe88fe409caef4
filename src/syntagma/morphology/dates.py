"""The English names of months and weekdays, whatever the locale."""

MONTHS = """
    january february march april may june july august september october november december
""".split()
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
