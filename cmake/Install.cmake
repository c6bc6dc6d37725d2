# What `cmake --install` and CPack deliver. No installed file holds a path, so the prefix can move.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/quadrille)

get_property(libraries GLOBAL PROPERTY QUADRILLE_LIBRARIES)
install(TARGETS ${libraries} EXPORT quadrille INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/ TYPE INCLUDE FILES_MATCHING PATTERN *.hpp)
if(QUADRILLE_BUILD_CLI)
    # Libraries outside the system's folders, such as Homebrew's or conda's, must still be found.
    set_target_properties(quadrille_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS quadrille_cli)
endif()

get_directory_property(xsimd_version DIRECTORY src DEFINITION xsimd_VERSION_MAJOR)
configure_file(cmake/quadrilleConfig.cmake.in package/quadrilleConfig.cmake @ONLY)
# Before 1.0, a minor release may change the API.
write_basic_package_version_file(package/quadrilleConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT quadrille FILE quadrilleTargets.cmake NAMESPACE quadrille::
    DESTINATION ${package_folder})
install(FILES
        ${PROJECT_BINARY_DIR}/package/quadrilleConfig.cmake
        ${PROJECT_BINARY_DIR}/package/quadrilleConfigVersion.cmake
        cmake/FindDeflate.cmake
    DESTINATION ${package_folder})
if(QUADRILLE_BUILD_GOLDEN)
    install(FILES src/golden/QuadrilleGoldens.cmake DESTINATION ${package_folder})
endif()

# A package goes to other machines, so only a portable build makes one.
if(PROJECT_IS_TOP_LEVEL AND QUADRILLE_ISA STREQUAL "portable")
    set(CPACK_GENERATOR DEB)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_PACKAGE_CONTACT "The Quadrille project")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
    set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
        "The quadrille command, and C++20 libraries for drawing, inspecting frames and\ntesting against golden images. On x86-64 it needs a CPU with AVX2.")
    # The first finds what the command needs. The rest is what users' programs need to build.
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS
        "libdeflate-dev, libpng-dev, libtbb-dev, libtinyobjloader-dev, libxsimd-dev (>= ${xsimd_version})")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libsdl2-2.0-0)  # Loaded when a window opens.
    include(CPack)
endif()
