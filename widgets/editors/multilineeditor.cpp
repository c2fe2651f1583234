// MultiLine: a text box that is painted at rest, and a real one while it is typed in.

#include "controls/fieldedit.h"
#include "controls/styling/stylesheets.h"
#include "controls/theme.h"
#include "editors/builtineditors.h"
#include "model/messages.h"
#include "model/values.h"
#include "types/specifierkeys.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPointer>
#include <QStyle>

namespace inspeqt::detail {
namespace {

/// A QTextDocument makes one kind of break of every line end. This gives each its own back.
class LineEnds
{
public:
    explicit LineEnds(QStringView original)
    {
        for (qsizetype i = 0; i < original.size(); ++i) {
            const char16_t c = original[i].unicode();
            // The last two mark a frame in a document, which breaks the line too.
            if (!QStringView(u"\n\r\u2029\xFDD0\xFDD1").contains(QChar(c))) {
                m_shown += c;
                continue;
            }
            const qsizetype length = original.mid(i).startsWith(u"\r\n") ? 2 : 1;
            m_ends += original.mid(i, length).toString();
            m_shown += QChar::ParagraphSeparator;
            i += length - 1;
        }
    }

    const QString& shown() const { return m_shown; }

    /// Breaks before and after the edit are as they were. New ones are of the usual kind.
    QString restored(const QString& edited) const
    {
        const QStringList lines = edited.split(QChar::ParagraphSeparator);
        const qsizetype breaks = lines.size() - 1;
        const auto same =
            std::mismatch(m_shown.begin(), m_shown.end(), edited.begin(), edited.end());
        const qsizetype before = std::count(m_shown.begin(), same.first, QChar::ParagraphSeparator);
        const qsizetype added = breaks - m_ends.size();
        const QString crlf = QStringLiteral("\r\n");
        const QString usual = m_ends.count(crlf) * 2 > m_ends.size() ? crlf : QStringLiteral("\n");

        QString text;
        for (qsizetype i = 0; i < breaks; ++i)
            text += lines[i]
                + (i < before               ? m_ends[i]
                       : i < before + added ? usual
                                            : m_ends[i - added]);
        return text + lines.back();
    }

private:
    QString m_shown;
    QStringList m_ends;
};

/// Empty where the objects differ.
std::string commonText(const PropertyHandle& handle)
{
    const auto texts = scalarTexts(handle);
    return texts.empty() || areMixed(texts) ? std::string() : texts.front().value_or("");
}

QMargins textMargins(const Theme& theme)
{
    const int vertical = (theme.fieldHeight - theme.unit) / 2;
    return {theme.padding, vertical, theme.padding, vertical};
}

/// Enter commits, as in every field, and Shift+Enter starts a line.
class TextBox : public QPlainTextEdit
{
public:
    explicit TextBox(const EditorContext& context)
        : QPlainTextEdit(context.view())
        , m_context(context)
        , m_lines({})
    {
        const Theme theme(*context.view());
        // The frame is not drawn; it keeps the scroll bar off the outline.
        setFrameStyle(QFrame::Box | QFrame::Plain);
        setLineWidth(2);
        setLook(*this, Look::TextBox);
        setViewportMargins(textMargins(theme) - lineWidth());
        document()->setDocumentMargin(0);
        viewport()->setAutoFillBackground(false);
        setTabChangesFocus(true);
        setPlaceholderText(context.handle().isMixed() ? mixedText()
                                                      : Tr::tr("Shift+Enter starts a new line"));
        load();
        restoreRefusedText();
        selectAll();
        context.onRefresh(this, [this] {
            if (!document()->isModified() && commonText(m_context.handle()) != m_loaded)
                load();
        });
    }

protected:
    bool event(QEvent* event) override
    {
        if (event->type() == QEvent::ShortcutOverride) {
            const auto& key = static_cast<const QKeyEvent&>(*event);
            const bool isForHost =
                key.matches(QKeySequence::Undo) && !document()->isUndoAvailable();
            if (isForHost || key.key() == Qt::Key_Escape || key.key() == Qt::Key_Tab
                || isEnterKey(key)) {
                event->setAccepted(!isForHost);
                return true;
            }
        } else if (event->type() == QEvent::Paint) {
            const Theme theme(*m_context.view());
            QPainter painter(this);
            theme.drawBox(painter, rect(), theme.field, theme.accent);
            return true;
        }
        return QPlainTextEdit::event(event);
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Escape) {
            m_context.setState(refusedTextKey(), {});
            m_context.report({});
            load();
            leave();
        } else if (!isEnterKey(*event)) {
            QPlainTextEdit::keyPressEvent(event);
        } else if (m_isComposing) {
            QGuiApplication::inputMethod()->commit();
        } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
            insertPlainText(QStringLiteral("\n"));
        } else if (commit()) {
            leave();
        }
        event->setAccepted(event->key() != Qt::Key_Tab && event->key() != Qt::Key_Backtab);
    }

    void inputMethodEvent(QInputMethodEvent* event) override
    {
        m_isComposing = !event->preeditString().isEmpty();
        QPlainTextEdit::inputMethodEvent(event);
    }

    void focusOutEvent(QFocusEvent* event) override
    {
        QPlainTextEdit::focusOutEvent(event);
        if (event->reason() != Qt::PopupFocusReason)
            commit();
    }

private:
    void load()
    {
        m_loaded = commonText(m_context.handle());
        m_lines = LineEnds(fromBytes(m_loaded));
        setPlainText(m_lines.shown());
        document()->setModified(false);
    }

    static QString refusedTextKey() { return QStringLiteral("draft"); }

    /// Text that was refused outlives the box, for as long as the value is what it was typed over.
    void restoreRefusedText()
    {
        const QStringList refused = m_context.state(refusedTextKey()).toStringList();
        if (refused.size() == 2 && refused.front() == m_lines.shown()) {
            setPlainText(refused.back());
            document()->setModified(true);
        }
    }

    bool commit()
    {
        if (!document()->isModified())
            return true;
        // The write may take the focus away, which would commit again. toPlainText() would turn
        // no-break spaces into spaces.
        document()->setModified(false);
        const QStringList refused = {m_lines.shown(), document()->toRawText()};
        const std::string text = toBytes(m_lines.restored(refused.back()));
        const QPointer<TextBox> alive = this;
        const EditorContext context = m_context;
        const bool isWritten = context.report(context.handle().setValue(text));
        context.setState(refusedTextKey(), isWritten ? QVariant() : refused);
        if (alive)
            document()->setModified(!isWritten);
        return isWritten && alive;
    }

    void leave()
    {
        if (QWidget* view = m_context.view())
            view->setFocus(Qt::OtherFocusReason);
    }

    EditorContext m_context;
    std::string m_loaded;
    LineEnds m_lines;
    bool m_isComposing = false;
};

void paintAtRest(const QString& text, const PaintContext& target)
{
    const Theme theme(*target.editor.view());
    QPainter& painter = target.painter;
    theme.drawBox(painter, target.rect, target.editor.isEditable() ? theme.field : QColor(),
                  target.isHovered && target.editor.isEditable() ? theme.hoverBorder
                                                                 : theme.border);
    QRect room = target.rect.marginsRemoved(textMargins(theme));
    room.setHeight(room.height() - room.height() % painter.fontMetrics().height());
    const bool isMixed = text.isEmpty() && target.editor.handle().isMixed();
    painter.setFont(isMixed ? theme.italic : theme.font);
    painter.setPen(isMixed ? theme.dimText : theme.fieldText);
    constexpr int flags = Qt::AlignLeading | Qt::TextWordWrap | Qt::TextExpandTabs;
    if (painter.boundingRect(room, flags, text).height() > room.height()) {
        const QRect corner =
            QStyle::alignedRect(painter.layoutDirection(), Qt::AlignTrailing | Qt::AlignBottom,
                                {theme.fieldHeight, theme.unit * 2 / 3}, target.rect);
        theme.draw(painter, CellGlyph::More, corner, theme.dimText);
    }
    painter.setClipRect(room, Qt::IntersectClip);
    painter.drawText(room, flags, isMixed ? mixedText() : text);
}

void editLines(EditorCell& cell)
{
    constexpr std::size_t mostBytesInView = 4000;
    const QString start =
        LineEnds(QString::fromStdString(commonText(cell.handle()).substr(0, mostBytesInView)))
            .shown();
    cell.setLineCount(3);
    cell.addWidget([](const EditorContext& context) { return new TextBox(context); })
        .setPainter(
            std::bind_front(paintAtRest, QString(start).replace(QChar::ParagraphSeparator, u'\n')))
        .setText(start);
}

} // namespace

void addMultiLineEditor(EditorRegistry& registry)
{
    // A password stays in its masked field.
    const auto isMultiLine = [](const EditorContext& context) {
        return context.type().kind() == TypeKind::String && context.metadata().flag(keys::MultiLine)
            && !isPassword(context.metadata());
    };
    registry.addWhere(isMultiLine, editLines);
}

} // namespace inspeqt::detail
