#include "reflection/formats/binding/keyedtypes.h"
#include "support/testsuite.h"

#include <inspeqt/json.h>
#include <inspeqt/tabledocument.h>

#include <limits>

using namespace inspeqt;
using namespace keyed;

namespace {

/// Racks that no file could give back, each with the property at fault.
std::vector<std::pair<Rack, std::string>> unsavable()
{
    std::vector<std::pair<Rack, std::string>> racks = {
        {{}, "counts"}, {{}, "taken"}, {{}, "tickets"}, {{}, "weights"}};
    racks[0].first.counts = {{{"a", 1}, 1}, {{"a", 2}, 2}};
    racks[1].first.taken = {{"a", 1}, {"a", 2}};
    racks[2].first.tickets = {{"a", 1}, {"b", 2}};
    racks[3].first.weights = {std::numeric_limits<double>::quiet_NaN()};
    return racks;
}

} // namespace

class SavedKeyTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void keysThatWouldNotComeBackFailASave()
    {
        for (auto& [rack, property] : unsavable()) {
            Result saving;
            IQ_COMPARE_TEXT(toJson(Target::borrow(rack), &saving), "");
            IQ_VERIFY_FAILS(saving, property + ": it cannot be saved");
        }
    }

    void theyFailTheSaveOfADocument()
    {
        for (const auto& [rack, property] : unsavable()) {
            JsonDocument document;
            IQ_VERIFY_OK(document.load("{}", {.type = &typeOf<Rack>()}));
            *document.target().object().as<Rack>() = rack;
            Result saving;
            document.toText(&saving);
            IQ_VERIFY_FAILS(saving, property + ": it cannot be saved");
        }
    }

    void theyFailTheSaveOfATable()
    {
        for (const auto& [rack, property] : unsavable()) {
            TableDocument document;
            IQ_VERIFY_OK(document.create(typeOf<Rack>()));
            IQ_VERIFY_OK(document.table().addRow("a", rack));
            for (const TableFormat format : {TableFormat::Csv, TableFormat::Json}) {
                Result saving;
                document.toText(format, &saving);
                IQ_VERIFY_FAILS(saving, property + ": it cannot be saved");
            }
        }
    }

    void keysThatDifferInWhatIsSavedComeBack()
    {
        Rack rack;
        rack.counts = {{{"a", 1}, 1}, {{"b", 2}, 2}};
        Result saving;
        const std::string text = toJson(Target::borrow(rack), &saving);
        IQ_VERIFY_OK(saving);
        Rack loaded;
        IQ_VERIFY_OK(fromJson(text, Target::borrow(loaded)));
        QCOMPARE(loaded.counts.at({"b", 0}), 2);
    }
};

IQ_TEST_CLASS(SavedKeyTest);
#include "savedkeytest.moc"
