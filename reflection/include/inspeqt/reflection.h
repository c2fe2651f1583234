#pragma once

// All of Inspeqt::Reflection.

#include <inspeqt/annotations.h>
#include <inspeqt/draft.h>
#include <inspeqt/editsession.h>
#include <inspeqt/scripthelpers.h>
#include <inspeqt/typebuilder.h>
