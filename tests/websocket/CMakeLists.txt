gc_tests(LIBS gc_websocket)
