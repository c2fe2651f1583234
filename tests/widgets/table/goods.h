#pragma once

// What the tests of the table editor put in tables.

#include <inspeqt/annotations.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace goods {

IQ_ENUM()
enum class Rarity { Common, Rare, Epic };

IQ_STRUCT(Editor = "Vector")
struct Offset
{
    IQ_PROPERTY()
    float x = 0;
    IQ_PROPERTY()
    float y = 0;
};

IQ_STRUCT(Editor = "Color")
struct Tint
{
    IQ_PROPERTY()
    float r = 1;
    IQ_PROPERTY()
    float g = 1;
    IQ_PROPERTY()
    float b = 1;
};

IQ_STRUCT()
struct Item
{
    IQ_PROPERTY(Category = "Text")
    std::string title;
    /// Before armour.
    IQ_PROPERTY(Category = "Combat", ClampMin = 0, ClampMax = 100)
    int damage = 1;
    IQ_PROPERTY(Category = "Combat", Units = "kg")
    double weight = 0.5;
    IQ_PROPERTY(Category = "Combat")
    Rarity rarity = Rarity::Common;
    IQ_PROPERTY(Category = "Stack", EditCondition = "stacks")
    int limit = 10;
    IQ_PROPERTY(Category = "Stack")
    bool stacks = false;
    IQ_PROPERTY(Category = "Look")
    Offset grip;
    IQ_PROPERTY(Category = "Look")
    Tint tint;
    IQ_PROPERTY(Category = "Look")
    std::vector<std::string> tags;
    IQ_PROPERTY(Category = "Look")
    std::optional<int> level;
};

IQ_STRUCT()
struct Account
{
    IQ_PROPERTY()
    std::string user;
    IQ_PROPERTY(PasswordField)
    std::string secret;
    IQ_PROPERTY(ReadOnly)
    int id = 0;
    IQ_PROPERTY()
    bool expires = true;
    IQ_PROPERTY(EditCondition = "expires", EditConditionHides)
    int days = 30;
};

IQ_STRUCT()
struct Parcel
{
    IQ_PROPERTY(Units = "cm")
    Offset size;
    IQ_PROPERTY(InvalidEnumValues = "Epic")
    Rarity rarity = Rarity::Common;
};

/// Counts how often it is read.
IQ_STRUCT()
struct Sample
{
    int value() const
    {
        ++reads;
        return m_value;
    }
    void setValue(int value) { m_value = value; }

    IQ_PROPERTY(Getter, Setter)
    int m_value = 0;
    static inline int reads = 0;
};

IQ_STRUCT()
struct Shop
{
    std::vector<Item> stock() const { return m_stock; }
    void setStock(const std::vector<Item>& stock)
    {
        m_stock = stock;
        ++writes;
    }

    IQ_PROPERTY(Getter, Setter)
    std::vector<Item> m_stock;
    IQ_PROPERTY(TitleProperty = "title")
    std::vector<Item> shelf;
    IQ_PROPERTY(ReadOnly)
    std::vector<Item> sold;
    IQ_PROPERTY(EditFixedSize)
    std::vector<Item> window;
    IQ_PROPERTY()
    std::vector<std::unique_ptr<Item>> boxed;
    IQ_PROPERTY()
    std::vector<Account> accounts;
    IQ_PROPERTY()
    std::vector<Sample> samples;
    IQ_PROPERTY()
    std::vector<int> prices;
    int writes = 0;
};

} // namespace goods
