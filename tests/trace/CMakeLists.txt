misdeal_add_suite(trace_reading SOURCES test_reading.c LIBRARIES misdeal::harness)
