set(python ${QUADRILLE_PYTHON} -B)
set(samples ${PROJECT_SOURCE_DIR}/samples)

function(quadrille_add_course_test name script)
    add_test(NAME ${name} COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QUADRILLE_BUILD=${PROJECT_BINARY_DIR})
endfunction()

foreach(lesson IN LISTS lessons)
    string(SUBSTRING ${lesson} 0 2 number)
    quadrille_add_course_test(Lesson.${number} lessons_test.py Lessons.test_${number})

    # The lesson with its exercise answered as its page says. The page's test runs it.
    cmake_path(REPLACE_EXTENSION lesson .md OUTPUT_VARIABLE page)
    set(inputs ${PROJECT_SOURCE_DIR}/docs/course/${page} ${samples}/lessons/${lesson})
    add_custom_command(OUTPUT ${lesson} DEPENDS ${inputs} VERBATIM
        COMMAND ${python} ${PROJECT_SOURCE_DIR}/tests/docs/checker/answer.py ${inputs} ${lesson})
    quadrille_add_sample(answer_${number} ${CMAKE_CURRENT_BINARY_DIR}/${lesson})
    target_compile_options(answer_${number} PRIVATE -O1)
endforeach()

quadrille_add_course_test(Lesson.frames player_test.py Player.test_writes_frames_with_no_display)
quadrille_add_course_test(Lesson.window player_test.py Player.test_plays_in_a_window)
quadrille_add_course_test(Assignment.picture assignment_test.py Picture)
quadrille_add_course_test(Assignment.grading assignment_test.py Grading)
