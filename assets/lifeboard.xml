<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- Many programs write .ron files, so ours are known by their first line alone. -->
  <mime-type type="application/x-lifeboard">
    <comment>Lifeboard board</comment>
    <sub-class-of type="text/plain"/>
    <icon name="lifeboard"/>
    <magic priority="80">
      <match type="string" offset="0" value="// A Game of Life, saved by Lifeboard."/>
    </magic>
  </mime-type>
  <mime-type type="application/x-life-pattern">
    <comment>Game of Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="lifeboard"/>
    <glob pattern="*.rle"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <glob pattern="*.mc"/>
    <!-- An image format is called .rle too. -->
    <magic priority="40">
      <match type="string" offset="0" value="#C"/>
      <match type="string" offset="0" value="#N "/>
      <match type="string" offset="0" value="#O "/>
      <match type="string" offset="0:256" value=", rule = "/>
    </magic>
  </mime-type>
</mime-info>
