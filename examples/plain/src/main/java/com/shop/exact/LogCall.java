package com.shop.exact;

import java.util.List;

/**
 * One log call to make.
 *
 * @param format interned, as a constant in code would be
 */
record LogCall(String level, String logger, String format, List<String> arguments) {}
