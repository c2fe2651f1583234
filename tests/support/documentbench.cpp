#include "support/documentbench.h"

#include <QFile>

namespace {

std::string asJson(std::string text)
{
    std::ranges::replace(text, '\'', '"');
    return text;
}

} // namespace

DocumentBench::DocumentBench(const std::string& text, const std::string& schema)
{
    QVERIFY(document.load(asJson(text)));
    if (!schema.empty()) {
        inspeqt::JsonSchema rules;
        QVERIFY(rules.load(asJson(schema)));
        document.setSchema(rules);
    }
    panel.setTargets({document.target()});
    QCoreApplication::processEvents();
}

QString DocumentBench::saved() const
{
    return QString::fromStdString(document.toText()).replace(u'"', u'\'');
}

QPoint DocumentBench::kindPoint(std::string_view path)
{
    return buttonPoint(path) - QPoint(2 * view().fontMetrics().height(), 0);
}

QModelIndex DocumentBench::endRow() const
{
    return panel.model()->index(static_cast<int>(labels().indexOf(QString())), 0);
}

std::string contentsOfFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}
