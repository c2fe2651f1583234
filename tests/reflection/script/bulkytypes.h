#pragma once

#include <inspeqt/annotations.h>

#include <array>
#include <map>
#include <string>
#include <vector>

namespace bulky {

IQ_STRUCT()
struct Block
{
    IQ_PROPERTY()
    int id = 0;
    std::array<char, 1 << 20> bytes = {};
};

IQ_STRUCT()
struct Shelf
{
    IQ_PROPERTY()
    std::vector<int> places = std::vector<int>(100'000);
};

IQ_STRUCT()
struct Branch
{
    IQ_PROPERTY()
    std::string label;
    IQ_PROPERTY()
    std::vector<Branch> branches;
};

IQ_STRUCT()
struct Depot
{
    IQ_PROPERTY()
    std::vector<Block> blocks;
    IQ_PROPERTY()
    std::vector<Shelf> shelves;
    IQ_PROPERTY()
    Branch tree;
    IQ_PROPERTY()
    std::string text = "x";
    IQ_PROPERTY()
    std::vector<std::string> lines;
};

} // namespace bulky
