#pragma once

#include "model/inspectorcontext.h"

#include <QWidget>

namespace inspeqt::detail {

class Chip;
struct Theme;

/// The chips that filter by category and by value. They wrap, and what does not fit in three lines
/// goes into a menu.
class ChipBar : public QWidget
{
public:
    /// `owner` has a `categoryFilter` property. Without `setValueFilters` no chip filters by value.
    explicit ChipBar(QWidget& owner, std::function<void(ValueFilters)> setValueFilters = {});

    void setCategories(const Categories& categories);
    /// Checks the chips of the owner's category filter and of `values`.
    void showFilters(ValueFilters values = {}, bool offersMixed = false);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QStringList categoryFilter() const;
    Chip* addValueChip(ValueFilter filter);
    void choose(const QString& category);
    void showOverflow();
    std::vector<Chip*> chipsWith(std::size_t categoryCount) const;
    /// Where the chips would be, from left to right.
    std::vector<QRect> flow(const std::vector<Chip*>& chips, const Theme& theme) const;
    void arrange();
    void retranslate();

    std::function<void(ValueFilters)> m_setValueFilters;
    ValueFilters m_values;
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
