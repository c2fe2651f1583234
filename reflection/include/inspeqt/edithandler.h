#pragma once

#include <functional>

namespace inspeqt {

class EditRequest;
class EditAnswer;

/// Is asked about each edit before anything is written.
using EditHandler = std::function<EditAnswer(const EditRequest&)>;

} // namespace inspeqt
