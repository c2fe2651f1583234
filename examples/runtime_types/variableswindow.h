#pragma once

#include "blueprint.h"

#include <inspeqt/inspector.h>

#include <QLabel>
#include <QSplitter>

#include <map>

namespace variables {

/// A blueprint on the left, and an object of the type that it describes on the right.
class VariablesWindow : public QSplitter
{
public:
    VariablesWindow();
    ~VariablesWindow() override;

    inspeqt::Inspector& blueprintPanel() const { return *m_blueprintPanel; }
    inspeqt::Inspector& objectPanel() const { return *m_objectPanel; }
    /// Why the blueprint makes no type, or which values no longer fit; else empty.
    QString problems() const { return m_problems->text(); }

private:
    void rememberValue(const inspeqt::Change& change);
    void remakeObject();
    void showProblems(const QStringList& problems);

    Blueprint m_blueprint = sampleBlueprint();
    inspeqt::Value m_object;
    /// The text of each edited variable. It outlives the variable, so that undo brings both back.
    std::map<std::string, std::string> m_edits;
    inspeqt::Inspector* m_blueprintPanel = new inspeqt::Inspector;
    inspeqt::Inspector* m_objectPanel = new inspeqt::Inspector;
    QLabel* m_problems = new QLabel;
};

} // namespace variables
