# The steps of ./run lesson, which sources this file for them.

list_lessons() {
    sed -sn '1s|^// Lesson ||p' samples/lessons/*.cpp
    echo
    echo "./run lesson N            Build and run one. Its page is in docs/course."
    echo "./run lesson grade PATH   Grade the assignment: one .cpp file, or a folder of them."
}

play_lesson() {
    local number sources
    [[ $1 =~ ^[0-9]{1,2}$ ]] && printf -v number %02d "$((10#$1))" &&
        sources=(samples/lessons/"$number"_*.cpp) && [[ -e ${sources[0]} ]] ||
        fail "there is no lesson $(printf %q "$1"). ./run lesson lists them."
    build native "lesson_$number"
    mkdir -p "out/lessons/$number"
    cd "out/lessons/$number"
    "$root/build/native/bin/lesson_$number"
    say "its files are in $PWD, and its page is docs/course/$(basename "${sources[0]}" .cpp).md"
}

# grade_submissions PATH [CTEST_OPTION...]
grade_submissions() {
    (($# > 0)) || fail "lesson grade needs a .cpp file, or a folder of them."
    if has apt-get && has dpkg-query; then install_packages python3; fi
    build native assignment_scene assignment_judge
    # PATH is relative to the folder that ./run was called from.
    cd "$OLDPWD"
    python3 -B "$root/samples/assignment/grade.py" "$root/build/native" "$root/out/grades" "$@"
}

run_lesson() {
    if (($# == 0)); then
        list_lessons
    elif [[ $1 == grade ]]; then
        grade_submissions "${@:2}"
    else
        (($# == 1)) || fail "lesson takes one number."
        play_lesson "$1"
    fi
}
