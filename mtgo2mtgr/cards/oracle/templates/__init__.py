"""The templates, each of which reads one kind of clause. Of two that overlap, the earlier here wins."""

from . import libraries, life, permanents, spells, zones

TEMPLATES = (
    # Clauses with parts that other templates would take for their own.
    life.bite, life.fight, life.damage, zones.blink, libraries.extract, libraries.wish, libraries.search,
    libraries.dig, libraries.dig_until,
    life.prevent, permanents.meld, permanents.become_copy, permanents.exchange, zones.from_among_milled,
    libraries.exile_top,
    zones.exile_from_graveyard, zones.from_graveyard, zones.come_back, permanents.add_counters,
    permanents.remove_counters, permanents.token, permanents.set_base, permanents.animate, permanents.pump,
    permanents.grant, permanents.grant_one, permanents.silence, permanents.double_power, permanents.switch,
    permanents.add_type, permanents.spread_counters, life.no_more_life, life.no_life_this_turn, life.set_life,
    zones.sacrifice, life.energy, spells.mana, spells.pay,
    # Objects that move.
    spells.counter, zones.destroy, zones.exiled_to_hand, libraries.exile_from_hand, libraries.exile_revealed,
    zones.exile, zones.bounce, libraries.put_back, libraries.put_from_hand, zones.onto_library, zones.under_library,
    zones.top_or_bottom, zones.shuffle_away, zones.graveyard_under_library, zones.graveyard_into_library,
    # What players do.
    life.lose_half, life.lose_third, libraries.wheel, life.gain, life.lose, life.pay_any, life.pay, life.poison,
    libraries.draw, libraries.discard, libraries.mill, libraries.scry, libraries.reveal_hand, libraries.explore,
    libraries.shuffle,
    permanents.investigate, permanents.amass, permanents.proliferate, life.fog, spells.replicate,
    spells.storm, spells.storm_count, spells.end_the_turn,
    spells.copy, permanents.earthbend, zones.airbend, permanents.gain_level, permanents.connive,
    permanents.flip, spells.cast_free,
    spells.cascade,
    # Short verbs.
    permanents.attach, permanents.tap_or_untap,
    permanents.untap, permanents.tap, permanents.regenerate, permanents.transform,
    permanents.gain_control, permanents.choose,
)  # fmt: skip
