parley_tests(parley::store)
