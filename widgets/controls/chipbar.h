#pragma once

#include <inspeqt/inspector.h>

namespace inspeqt::detail {

class Chip;
struct Theme;

/// The chips that filter by category and by value. They wrap, and what does not fit in three lines
/// goes into a menu.
class ChipBar : public QWidget
{
public:
    /// Each is a category's name and its label.
    using Categories = std::vector<std::pair<QString, QString>>;

    /// `owner` has a `categoryFilter` property. Only an Inspector gets chips that filter by value.
    explicit ChipBar(QWidget& owner);

    void setCategories(const Categories& categories);
    /// Shows the owner's filters as they are now.
    void showFilters();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QStringList categoryFilter() const;
    void setCategoryFilter(const QStringList& filter);
    Chip* addValueChip(Inspector::ValueFilter filter);
    void choose(const QString& category);
    void showOverflow();
    std::vector<Chip*> chipsWith(std::size_t categoryCount) const;
    /// Where the chips would be, from left to right.
    std::vector<QRect> flow(const std::vector<Chip*>& chips, const Theme& theme) const;
    void arrange();
    void retranslate();

    /// Null in a table.
    Inspector* m_inspector;
    Categories m_categories;
    Chip* m_all;
    std::vector<Chip*> m_categoryChips;
    std::size_t m_shownCount = 0;
    Chip* m_more;
    Chip* m_modified;
    Chip* m_mixed;
    bool m_offersMixed = false;
};

} // namespace inspeqt::detail
