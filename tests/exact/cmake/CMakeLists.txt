# A game outside the checkout. WAY says how it gets the library, and SCONCE where that is.
cmake_minimum_required(VERSION 3.18)
project(game C)

include_directories(.)

if(WAY STREQUAL add_subdirectory)
    add_subdirectory(${SCONCE}/src sconce)
elseif(WAY STREQUAL FetchContent)
    include(FetchContent)
    FetchContent_Declare(sconce SOURCE_DIR ${SCONCE} SOURCE_SUBDIR src)
    FetchContent_MakeAvailable(sconce)
else()
    find_package(sconce REQUIRED PATHS ${SCONCE} NO_DEFAULT_PATH)
endif()

add_executable(play play.c)
target_link_libraries(play PRIVATE sconce::sconce)
