#include "editorwindow.h"

#include <QApplication>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QApplication::setApplicationDisplayName(QStringLiteral("Level Editor"));
    level::Document document;
    level::EditorWindow window(document);
    window.show();
    window.open(QApplication::arguments().value(1, QStringLiteral(":/levels/courtyard.json")));
    if (const level::Entities& all = document.world().entities(); !all.empty())
        document.select({*all.begin()});
    return QApplication::exec();
}
