// What it costs to record an edit exactly.

#include "heap.h"
#include "report.h"
#include "subjects.h"

#include <inspeqt/reflection.h>

#include <cstring>

using namespace inspeqt;

namespace bench {
namespace {

void benchSibling()
{
    Signal signal;
    signal.samples.assign(1'000'000, 0.5F);
    const EditSession session({Target::borrow(signal)});
    const Trial edit = [&] {
        const float gain = signal.gain + 1;
        const Seconds time = timed([&] { session.handle("gain").setValue(gain); });
        require(signal.gain == gain, "the edit was refused");
        return time;
    };
    const Trial bytes = [&] {
        return timed([&] {
            std::vector<float> copy = signal.samples;
            keep(copy);
            require(std::memcmp(copy.data(), signal.samples.data(), copy.size() * sizeof(float))
                        == 0,
                    "the copy differs");
        });
    };
    const std::vector<Seconds> times = medians(61, {edit, bytes});
    reportAtMost("A setter beside a million floats", times[0], "copying and comparing them",
                 times[1], 3);
}

void benchRecord(const std::string& work, int count,
                 const std::function<Result(const EditSession&)>& edit)
{
    Signal signal;
    signal.items = makeItems(count);
    EditSession session({Target::borrow(signal)});
    std::vector<UndoRecord> records;
    records.reserve(2);
    session.setUndoSink([&](const UndoRecord& record) { records.push_back(record); });
    // The first edit fills the registry's caches, and gives the vector its last capacity.
    edit(session);
    const HeapUse heap = heapUseOf([&] { edit(session); });
    require(records.size() == 2 && records.back().undo(), "the edit cannot be undone");
    reportAmount(work, heap.keptKilobytes, "KB", 10);
}

} // namespace

void benchUndo()
{
    benchSibling();
    int count = 100;
    benchRecord("The record of one int in a setter's 10,000 structs", 10'000,
                [&](const EditSession& session) {
                    return session.handle("items[5000].count").setValue(++count);
                });
    benchRecord("The same by a button, in 100,000", 100'000, [](const EditSession& session) {
        return Result(callInEditor(session.handle(""), *typeOf<Signal>().findFunction("countOne")));
    });
}

} // namespace bench
