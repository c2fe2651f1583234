#pragma once

#include <inspeqt/annotations.h>
#include <inspeqt/datatable.h>

#include <map>

namespace quests {

IQ_STRUCT()
struct Prize
{
    IQ_PROPERTY()
    int worth = 0;
};

/// The table that the handles below mean.
inline inspeqt::DataTable& prizes()
{
    static inspeqt::DataTable table(inspeqt::typeOf<Prize>());
    return table;
}

/// Leaves the rows gold, worth 10, and gem, worth 50.
inline void resetPrizes()
{
    prizes().clear();
    prizes().addRow("gold", Prize{10});
    prizes().addRow("gem", Prize{50});
}

IQ_STRUCT()
struct Stage
{
    IQ_PROPERTY()
    inspeqt::DataTableRowHandle prize{prizes()};
};

IQ_STRUCT()
struct Quest
{
    IQ_PROPERTY()
    inspeqt::DataTableRowHandle prize{prizes()};
    IQ_PROPERTY()
    std::vector<inspeqt::DataTableRowHandle> extras;
    IQ_PROPERTY()
    std::map<std::string, Stage> stages;
    IQ_PROPERTY()
    std::optional<Stage> ending;
    IQ_PROPERTY()
    inspeqt::DataTable chapters{inspeqt::typeOf<Stage>()};

    IQ_FUNCTION(CallInEditor)
    void retitle()
    {
        chapters.renameRow("one", "first");
        chapters.renameRow("first", "opening");
    }
};

} // namespace quests
