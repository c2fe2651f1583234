#pragma once

// Makes memory run out at a chosen allocation. A limit on the address space would not do, for
// AddressSanitizer neither starts under one nor lets its operator new throw.
//
// As a preloaded library it takes the number from INSPEQT_TEST_FAILING_ALLOCATION.

/// The allocation of 64 KiB or more with this number, from 1, and all such after it fail. With 0,
/// none does.
void failLargeAllocationsFrom(int number);
