#pragma once

#include <inspeqt/result.h>

#include <QString>

#include <functional>

namespace app {

/// From now on a std::bad_alloc that nothing catches, on any thread, ends the program with a
/// message and status 1 instead of an abort.
void exitOnUncaughtOutOfMemory();

/// From now on the first allocation that fails ends the program so, before anything can take the
/// failure for an empty value. The message starts with `subject`.
void exitOnOutOfMemory(const QString& subject);

/// The result of `work`, or a failure if an allocation failed during it. That holds even where
/// the exception was caught on the way, since what came of it may lack something.
inspeqt::Result withinMemory(const std::function<inspeqt::Result()>& work);

} // namespace app
