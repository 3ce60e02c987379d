#include "engine/tuples/tuple_walk.hpp"

#include "engine/tuples/block_tally.hpp"

namespace caffeine {
namespace {

CAFFEINE_FOR_EACH_PROCESSOR
void tally_options(const Word* blocks, BitView rows, const Word* wanted, BlockTally& tally) {
  BlockTally own;
  tally_rows(blocks, rows, rows.data(), *reinterpret_cast<const Block*>(wanted), own);
  tally = own;
}

class TupleWalker {
 public:
  TupleWalker(const TestMatrix& rows, const TupleWalk& walk)
      : walk_(&walk),
        words_(std::max<size_t>(rows.words(), 1)),
        counted_(std::min(words_, walk.counted_words)),
        columns_(walk.options.size() * words_),
        matching_(walk.size * words_, ~Word{0}),
        next_parameter_(walk.options.size(), walk.options.size()),
        tuple_(walk.size) {
    const TupleView options = walk.options;
    for (size_t i = options.size(); i-- > 0;) {
      for (size_t word = 0; word < rows.words(); ++word)
        columns_[i * words_ + word] = rows.holders(options[i], word);
      if (i + 1 == options.size()) continue;
      const bool same = options[i].parameter == options[i + 1].parameter;
      next_parameter_[i] = same ? next_parameter_[i + 1] : i + 1;
    }
  }

  [[nodiscard]] double examined() const { return examined_; }

  /// Extends the first `depth` settings by options from `first` on. Returns whether to go on.
  bool extend(size_t depth, size_t first) {
    if (depth + 1 == tuple_.size())
      return suits_blocks(first) ? finish_by_blocks(first) : finish(first);
    const Word* before = &matching_[depth * words_];
    Word* after = &matching_[(depth + 1) * words_];
    const size_t missing = walk_->enters_dead_ends ? 1 : tuple_.size() - depth;
    for (size_t i = first; i + missing <= walk_->options.size(); ++i) {
      tuple_[depth] = walk_->options[i];
      if (!walk_->enter(TupleView(tuple_).first(depth + 1))) continue;
      for (size_t word = 0; word < words_; ++word)
        after[word] = before[word] & columns_[i * words_ + word];
      if (!extend(depth + 1, next_parameter_[i])) return false;
    }
    return true;
  }

 private:
  /// Turning the columns into rows pays once the walk has proved long.
  bool suits_blocks(size_t first) {
    const size_t options = walk_->options.size();
    if (walk_->need > 2 || tuple_.size() < 3 || options - first < 32) return false;
    if (!by_row_.empty()) return true;
    if (examined_ < static_cast<double>(columns_.size() * word_bits)) return false;
    const size_t rows = words_ * word_bits;
    by_row_.resize((options + block_bits - 1) / block_bits * rows * block_words);
    for (size_t i = 0; i < options; ++i) {
      for_each_member(BitView(&columns_[i * words_], words_), [&](size_t row) {
        by_row_[(i / block_bits * rows + row) * block_words + i / word_bits % block_words] |=
            bit_of(i);
      });
    }
    return true;
  }

  /// As `finish`, for 256 options at a time: a few rows mostly show that none is open.
  bool finish_by_blocks(size_t first) {
    const size_t end = walk_->options.size();
    const BitView matching(&matching_[(tuple_.size() - 1) * words_], words_);
    for (size_t block = first / block_bits; block * block_bits < end; ++block) {
      Block wanted = ~Block{};
      if (Block past = wanted; end < (block + 1) * block_bits) {
        keep_from(end, block, past);
        wanted = ~past;
      }
      keep_from(first, block, wanted);
      BlockTally tally;
      const Word* const rows = &by_row_[block * words_ * block_bits];
      tally_options(rows, matching.first(counted_), reinterpret_cast<const Word*>(&wanted), tally);
      Block open = wanted & ~(walk_->need == 1 ? tally.once : tally.twice);
      if (walk_->skips_unheld && has_any(open)) {
        BlockTally later;
        tally_options(rows + counted_ * block_bits, matching.subspan(counted_),
                      reinterpret_cast<const Word*>(&open), later);
        open &= tally.once | later.once;
      }
      for (size_t word = 0; has_any(open) && word < block_words; ++word) {
        for (Word left = open[word]; left != 0; left &= left - 1) {
          const size_t i = block * block_bits + word * word_bits + std::countr_zero(left);
          tuple_.back() = walk_->options[i];
          if (walk_->visit(tuple_, (tally.once[word] & bit_of(i)) != 0 ? 1 : 0)) continue;
          examined_ += static_cast<double>(i + 1 - first);
          return false;
        }
      }
    }
    examined_ += static_cast<double>(end - first);
    return true;
  }

  bool finish(size_t first) {
    const size_t words = words_;
    const size_t end = walk_->options.size();
    const int need = walk_->need;
    const Word* matching = &matching_[(tuple_.size() - 1) * words];
    const Word* column = columns_.data() + first * words;
    const Word decisive = need == 1 && counted_ > 0 ? matching[0] : 0;
    for (size_t i = first; i < end; ++i, column += words) {
      if ((decisive & column[0]) != 0) continue;
      int count = 0;
      for (size_t word = 0; word < counted_ && count < need; ++word)
        count_up_to(need, matching[word] & column[word], count);
      if (count == need) continue;
      if (count == 0 && walk_->skips_unheld &&
          !intersect({matching + counted_, words - counted_},
                     {column + counted_, words - counted_}))
        continue;
      tuple_.back() = walk_->options[i];
      if (walk_->visit(tuple_, count)) continue;
      examined_ += static_cast<double>(i + 1 - first);
      return false;
    }
    examined_ += static_cast<double>(end - first);
    return true;
  }

  const TupleWalk* walk_;
  size_t words_;
  size_t counted_;
  std::vector<Word> columns_;           ///< All words of one option, then of the next.
  std::vector<Word> matching_;          ///< For each depth, the rows with the settings before it.
  std::vector<size_t> next_parameter_;  ///< The first later option that sets another parameter.
  std::vector<Word> by_row_;  ///< For each block of options and each row, those that it has.
  Tuple tuple_;
  double examined_ = 0;
};

}  // namespace

double for_each_open_tuple(const TestMatrix& rows, const TupleWalk& walk) {
  TupleWalker walker(rows, walk);
  walker.extend(0, 0);
  return walker.examined();
}

}  // namespace caffeine
