parley_tests(parley::sdk)
