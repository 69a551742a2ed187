<?xml version="1.0"?>
<!DOCTYPE library [<!ENTITY press "Harbour &amp; Hill">]>
<library>
  <book id="b1" lang="en">
    <title>Tides of the North Sea</title>
    <topic>oceans</topic> <topic>maps</topic>
    <publisher>&press;</publisher>
    <copies>12,000</copies>
  </book>
  <book id="b2" lang="en">
    <title>Tides of the <i>North</i> Sea.</title>
    <topic>oceans</topic>
    <publisher>Harbour &amp; Hill</publisher>
    <copies>12,500</copies>
  </book>
  <book id="b3" lang="fr">
    <title>Petit atlas des nuages</title>
    <topic>weather</topic> <topic>maps</topic>
    <publisher>Vent du large</publisher>
    <copies>800</copies>
  </book>
</library>
