#pragma once

inline float halved(float x) { return x / 2; }
