/* Korean for the text in pictures and on the review page. */
#include "words/translations.h"

// clang-format off
const translation KOREAN_PICTURES[] = {
    {"stunned", "기절"},
    {"and %u more", "외 %u개"},
    {"tick %d · %.2f s", "%d틱 · %.2f초"},
    {"the same values", "같은 값"},
    {"arm %.2f / %.2f m", "암 %.2f / %.2f m"},
    {"weight %.2f", "가중치 %.2f"},
    {"clear", "트임"},
    {"through a wall", "벽 너머"},
    {"in range", "거리"},
    {"%.2f m of %.1f", "%.2f m / %.1f"},
    {"in view", "시야각"},
    {"%.0f° of %.0f°", "%.0f° / %.0f°"},
    {"line of sight", "시선"},
    {"blocked", "막힘"},
    {"%.1f m/s", "%.1f m/s"},
    {"Play", "재생"},
    {"Pause", "일시정지"},
    {"Previous frame", "이전 프레임"},
    {"Next frame", "다음 프레임"},
    {"Previous event", "이전 이벤트"},
    {"Next event", "다음 이벤트"},
    {"Speed", "속도"},
    {"tick", "틱"},
    {"Events", "이벤트"},
    {"Nothing happens in these frames.", "이 구간에는 이벤트가 없습니다."},
    {"This frame is not in the folder.", "이 프레임은 폴더에 없습니다."},
    {"space plays · ← → step · [ ] go to events",
     "스페이스 재생 · ← → 한 프레임씩 · [ ] 이벤트로 이동"},
    {"Frames kept from earlier renders: %d.", "이전 렌더링에서 남은 프레임: %d장."},
    {"%d frame, %s", "프레임 %d장, %s"},
    {"%d frames, %s", "프레임 %d장, %s"},
    {NULL, NULL}};
// clang-format on
