// Quadrille: a CPU rasterizer that mirrors the GPU pipeline.
#pragma once

#include <quadrille/draw.hpp>
#include <quadrille/error.hpp>
#include <quadrille/math.hpp>
#include <quadrille/pipeline/command_list.hpp>
#include <quadrille/resource/image.hpp>
#include <quadrille/shader/probe.hpp>
#include <quadrille/version.hpp>
#include <quadrille/workers.hpp>
