// The inspector. Link quadrille::inspect.
#pragma once

#include <quadrille/inspect/diagnosis.hpp>
#include <quadrille/inspect/inspection.hpp>
#include <quadrille/inspect/overlay.hpp>
#include <quadrille/inspect/page.hpp>
#include <quadrille/inspect/values.hpp>
#include <quadrille/inspect/warps.hpp>
