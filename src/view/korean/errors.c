/* Korean for the errors that a key or a command in the terminal can bring about. */
#include "view/translations.h"

// clang-format off
const translation_t KOREAN_ERRORS[] = {
    {"out of memory", "메모리가 부족합니다."},
    {"unknown * \"*\"; did you mean \"*\"?", "\"{1}\": 없는 이름입니다. 혹시 \"{2}\" 아닌가요?"},
    {"unknown * \"*\"; after \"*\" use one of *",
     "\"{1}\": 없는 이름입니다. \"{2}\" 뒤에는 다음 중 하나를 쓰세요: {3}"},
    {"unknown * \"*\"; use one of *", "\"{1}\": 없는 이름입니다. 다음 중에서 고르세요: {2}"},
    {"unknown * \"*\"; there is none to choose from", "\"{1}\": 고를 수 있는 이름이 없습니다."},
    {"*\"*\" is not a finite number; *", "{0}\"{1}\": 숫자가 아닙니다. 0.25처럼 쓰세요."},
    {"*\"*\" is not a switch; write on or off", "{0}\"{1}\": on이나 off로 쓰세요."},

    {"* cannot be *; give a value from * to *",
     "{0}: 범위를 벗어났습니다({1}). {2}부터 {3}까지의 값을 입력하세요."},
    {"* is a switch; give 0 or 1", "{0}: 켜고 끄는 값입니다. 0이나 1을 입력하세요."},
    {"\"*\" is not NAME=VALUE; write one like jump.speed=7",
     "\"{0}\": 이름=값 형식이 아닙니다. jump.speed=7처럼 쓰세요."},

    {"\"self\" means a guard only inside its tree; use the guard's name",
     "\"self\"는 경비병의 트리 안에서만 씁니다. 경비병의 이름을 쓰세요."},
    {"\"*\" is not a hash; give its 16 hex digits", "\"{0}\": 해시가 아닙니다. 16진수 16자리로 쓰세요."},
    {"a condition starts with a field, and has no brackets; write one like hero.hp > 0",
     "조건은 필드로 시작하고 괄호를 쓰지 않습니다. hero.hp > 0처럼 쓰세요."},
    {"* is not compared with anything; follow it with ==, !=, <, <=, > or >= and a value",
     "{0}: 비교가 빠졌습니다. ==, !=, <, <=, >, >= 중 하나와 값을 이어 쓰세요."},
    {"* is not a number; compare it with == or !=", "{0}: 숫자가 아니므로 ==나 !=로 비교하세요."},
    {"\"*\" has no value; add one", "\"{0}\" 뒤에 값이 빠졌습니다."},
    {"\"*\" follows a whole comparison; join two with \"and\" or \"or\"",
     "\"{0}\" 앞에서 비교가 끝났습니다. 두 비교는 and나 or로 이으세요."},
    {"a condition has at most * comparisons; split it",
     "조건 하나에 비교는 {0}개까지입니다. 나눠 쓰세요."},

    {"a run ends at tick *; restart it", "플레이는 {0}틱에서 끝납니다. 다시 시작하세요."},
    {"this level has no route for the autopilot", "이 레벨에는 자동 조종 경로가 없습니다."},
    {"that place is over * m from the level", "그 위치는 레벨에서 {0} m 넘게 떨어져 있습니다."},
    {"there is nothing to undo", "되돌릴 것이 없습니다."},
    {"nowhere to keep the run; set HOME or XDG_STATE_HOME",
     "플레이를 보관할 곳이 없습니다. HOME이나 XDG_STATE_HOME을 설정하세요."},

    {"--* takes a whole number from 1 to *, not \"*\"",
     "\"{2}\": --{0}에는 1부터 {1}까지의 정수를 입력하세요."},
    {"--size takes WxH, each from 1 to *, such as 1280x720; not \"*\"",
     "\"{1}\": --size에는 1280x720처럼 너비와 높이를 입력하세요. 각각 1부터 {0}까지입니다."},
    {"--ticks takes FIRST:LAST, such as 120:300; not \"*\"",
     "\"{0}\": --ticks에는 120:300처럼 처음과 끝을 입력하세요."},
    {"the folder's name is *; give -o another",
     "폴더 이름이 비었거나 너무 깁니다. -o에 다른 이름을 입력하세요."},
    {"* needs a value", "{0}: 값이 빠졌습니다."},
    {"--* takes no value", "--{0}: 값을 받지 않는 옵션입니다."},
    {"\"*\" is not an option; for a folder, use -o", "\"{0}\": 옵션이 아닙니다. 폴더는 -o로 지정하세요."},
    {"-o - would write to the screen; name a folder", "-o -는 화면에 출력합니다. 폴더 이름을 입력하세요."},
    {"cannot read these options; put quotes round a name with signs in it",
     "옵션을 읽을 수 없습니다. 기호가 든 이름은 따옴표로 감싸세요."},
    {"* frames of * do not fit on a sheet of *; raise --every, or narrow --ticks or --size",
     "{1} 프레임 {0}장은 {2} 시트에 들어가지 않습니다. --every를 늘리거나 --ticks나 --size를 "
     "줄이세요."},
    {"* is in the way, and is not as a render left it; move it, or give -o another folder",
     "{0}: 렌더링이 만든 그대로의 파일이 아니어서 건드리지 않습니다. 파일을 옮기거나 -o로 다른 "
     "폴더를 지정하세요."},
    {"another run is being rendered to *; wait, or give -o another folder",
     "{0}: 다른 플레이를 렌더링하는 중입니다. 기다리거나 -o로 다른 폴더를 지정하세요."},
    {"* frames need about *, and * has room for *; narrow --ticks, raise --every or lower --size",
     "{2}: 프레임 {0}장에 약 {1} 필요하지만 남은 공간은 {3}입니다. --ticks나 --size를 줄이거나 "
     "--every를 늘리세요."},
    {"there are no ticks from * to *", "{0}부터 {1}까지에는 틱이 없습니다."},
    {"cannot start a thread: *", "스레드를 시작하지 못했습니다({0})."},

    {"* already exists; choose another name", "{0}: 이미 있습니다. 다른 이름을 고르세요."},
    {"*: the file is over the limit of * MiB; split it", "{0}: 파일이 한도인 {1} MiB를 넘습니다."},
    {"*: cannot *: *", "{0}: 읽거나 쓰지 못했습니다({2})."},
    {"cannot list *: *", "{0}: 폴더를 읽지 못했습니다({1})."},
    {"cannot write*: *", "쓰지 못했습니다({1})."},
    {NULL, NULL},
};
// clang-format on
