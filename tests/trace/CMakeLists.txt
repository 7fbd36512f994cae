misdeal_add_suite(trace_reading SOURCES test_reading.c LIBRARIES misdeal::harness)
misdeal_add_suite(trace_writing SOURCES test_writing.c LIBRARIES misdeal::harness)
