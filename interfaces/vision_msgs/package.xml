<?xml version="1.0"?>
<package format="3">
  <name>vision_msgs</name>
  <version>0.1.0</version>
  <description>The types of ROS's vision_msgs that sal_ros uses, for the ROS of ./sal alone.</description>
  <maintainer email="maintainers@users.noreply.salros.example">sal_ros maintainers</maintainer>
  <license>Apache-2.0</license>

  <depend>geometry_msgs</depend>
  <depend>std_msgs</depend>
  <member_of_group>rosidl_interface_packages</member_of_group>
</package>
