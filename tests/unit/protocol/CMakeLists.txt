parley_tests(parley::protocol)
