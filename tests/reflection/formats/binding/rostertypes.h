#pragma once

#include <inspeqt/annotations.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <new>
#include <string>
#include <vector>

namespace roster {

IQ_STRUCT()
struct Player
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY()
    int score = 0;
};

IQ_STRUCT()
struct Squad
{
    IQ_PROPERTY()
    std::string name;
    IQ_PROPERTY()
    std::vector<Player> players;
};

IQ_STRUCT()
struct Club
{
    const std::vector<Player>& ranked() const { return m_ranked; }
    void setRanked(std::vector<Player> ranked)
    {
        std::ranges::stable_sort(ranked, {}, &Player::name);
        m_ranked = std::move(ranked);
    }

    IQ_FUNCTION()
    void reverse() { std::ranges::reverse(players); }
    IQ_FUNCTION()
    void replaceLast() { players.back() = {"new", 0}; }
    IQ_FUNCTION()
    void recruit() { players.push_back({"r" + std::to_string(++recruits), 0}); }

    IQ_PROPERTY()
    std::vector<Player> players;
    IQ_PROPERTY(Getter, Setter)
    std::vector<Player> m_ranked;
    IQ_PROPERTY()
    std::vector<Squad> squads;
    IQ_PROPERTY()
    std::map<std::string, Squad> guests;
    IQ_PROPERTY()
    std::vector<int> ports;
    IQ_PROPERTY()
    Player* captain = nullptr;
    int recruits = 0;
};

IQ_STRUCT()
struct Pitch
{
    IQ_PROPERTY()
    int number = 0;
    std::array<char, 1 << 20> turf = {};
};

IQ_STRUCT()
struct Stand
{
    IQ_PROPERTY()
    std::vector<int> seats = std::vector<int>(100'000);
};

IQ_STRUCT()
struct Stadium
{
    IQ_PROPERTY()
    std::vector<Pitch> pitches;
    IQ_PROPERTY()
    std::vector<std::unique_ptr<Pitch>> spares;
    IQ_PROPERTY()
    std::vector<Stand> stands;
};

/// Runs out of memory when it is given 1, and when it is read after being given 2.
IQ_STRUCT()
struct Hoard
{
    int size() const { return m_size == 2 ? throw std::bad_alloc() : m_size; }
    void setSize(int size) { m_size = size == 1 ? throw std::bad_alloc() : size; }

    IQ_PROPERTY(Getter, Setter)
    int m_size = 0;
};

} // namespace roster
