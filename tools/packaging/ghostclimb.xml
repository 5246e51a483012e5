<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ghostclimb-run">
    <comment>Ghostclimb run</comment>
    <icon name="ghostclimb"/>
    <glob pattern="*.ghost"/>
    <magic>
      <match type="string" offset="0" value="\x89GHO"/>
    </magic>
  </mime-type>
</mime-info>
