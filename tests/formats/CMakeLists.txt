course_add_test_program(formats_test SOURCES *.cpp LIBRARIES course_formats)
course_add_test(NAME formats COMMAND formats_test)
