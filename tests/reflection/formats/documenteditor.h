#pragma once

#include "reflection/formats/jsonchecks.h"

#include <inspeqt/listing.h>

/// Lets a test write JSON's quotes as apostrophes.
inline std::string json(std::string text)
{
    std::replace(text.begin(), text.end(), '\'', '"');
    return text;
}

/// A document that is edited as an application would, with a history.
struct DocumentEditor
{
    explicit DocumentEditor(const std::string& text, const inspeqt::JsonLoadOptions& options = {})
        : original(text)
        , loading(document.load(text, options))
        , session({document.target()})
    {
        session.setChangeListener([this](const inspeqt::Change& c) { document.follow(c); });
        session.setUndoSink([this](const inspeqt::UndoRecord& record) {
            history.resize(position++);
            history.push_back(record);
        });
    }

    inspeqt::PropertyHandle operator[](std::string_view path) const { return session.handle(path); }
    inspeqt::Result undo() { return history.at(--position).undo(); }
    inspeqt::Result redo() { return history.at(position++).redo(); }

    /// What is saved with every edit undone. They are then redone.
    std::string textBeforeEdits()
    {
        const std::size_t count = position;
        std::string problems;
        while (position > 0)
            problems += undo().message();
        const std::string text = document.toText();
        while (position < count)
            problems += redo().message();
        return problems + text;
    }

    std::string listing() const
    {
        std::string text;
        const inspeqt::Result listed = inspeqt::appendListing(text, document.target());
        return text + listed.message();
    }

    std::string original;
    inspeqt::JsonDocument document;
    inspeqt::Result loading;
    inspeqt::EditSession session;
    std::vector<inspeqt::UndoRecord> history;
    std::size_t position = 0;
};

/// The edits so far give this text, undoing them gives the original, and redoing this again.
#define IQ_VERIFY_SAVES(editor, expected)                                                          \
    do {                                                                                           \
        IQ_COMPARE_TEXT((editor).document.toText(), expected);                                     \
        IQ_COMPARE_TEXT((editor).textBeforeEdits(), (editor).original);                            \
        IQ_COMPARE_TEXT((editor).document.toText(), expected);                                     \
    } while (false)
