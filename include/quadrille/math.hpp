// All of the shader maths.
#pragma once

#include <quadrille/math/camera.hpp>
#include <quadrille/math/common.hpp>
#include <quadrille/math/exponential.hpp>
#include <quadrille/math/geometric.hpp>
#include <quadrille/math/matrix.hpp>
#include <quadrille/math/trigonometry.hpp>
#include <quadrille/math/wide.hpp>
