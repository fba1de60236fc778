parley_tests(parley::runner)
